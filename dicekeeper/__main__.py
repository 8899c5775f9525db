from dicekeeper.cli import main

main(prog_name="dicekeeper")
