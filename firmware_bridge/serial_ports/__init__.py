"""The computer's serial ports: listing them, finding a board among them, and opening one."""
