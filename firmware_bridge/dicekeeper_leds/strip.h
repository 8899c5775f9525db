// WS2812 output. Its pulses are too short for digitalWrite, so sendByte is the one piece of the
// sketch that is tied to a processor; everything else is the portable Arduino API.
#pragma once

#include <Arduino.h>

#include "pins.h"

#if !defined(__AVR__) || F_CPU != 16000000L
#error "strip.h counts the cycles of a 16 MHz AVR. Choose an Uno or a Nano, or port sendByte."
#endif

namespace strip {

constexpr unsigned int LATCH_MICROSECONDS = 300;

static uint16_t maybeLit;

// A bit lasts 20 or 21 cycles of 62.5 ns: high for 5 of them for a zero, and 13 for a one.
inline void sendByte(volatile uint8_t* port, uint8_t high, uint8_t low, uint8_t value) {
  uint8_t bitsLeft = 8;
  asm volatile(
      "1: st %a[port], %[high] \n"
      "   rjmp .+0             \n"  // Waits two cycles.
      "   sbrs %[value], 7     \n"
      "   st %a[port], %[low]  \n"  // A zero ends here.
      "   lsl %[value]         \n"
      "   rjmp .+0             \n"
      "   rjmp .+0             \n"
      "   rjmp .+0             \n"
      "   st %a[port], %[low]  \n"  // A one ends here.
      "   rjmp .+0             \n"
      "   dec %[bitsLeft]      \n"
      "   brne 1b              \n"
      : [value] "+&r"(value), [bitsLeft] "+&r"(bitsLeft)
      : [port] "e"(port), [high] "r"(high), [low] "r"(low)
      : "memory");
}

// A strip keeps its colours while the board restarts, so any of its LEDs may be lit.
inline void begin(uint16_t longestStrip) {
  maybeLit = longestStrip;
  pinMode(STRIP_PIN, OUTPUT);
  digitalWrite(STRIP_PIN, LOW);
  delayMicroseconds(LATCH_MICROSECONDS);
}

// Lights the first `count` LEDs from red, green, blue triples, and darkens the rest.
inline void show(const uint8_t* rgb, uint16_t count) {
  static const uint8_t DARK[3] = {};
  volatile uint8_t* const port = portOutputRegister(digitalPinToPort(STRIP_PIN));
  const uint8_t mask = digitalPinToBitMask(STRIP_PIN);

  noInterrupts();
  const uint8_t high = *port | mask;
  const uint8_t low = *port & ~mask;
  for (uint16_t led = 0; led < count || led < maybeLit; led++) {
    const uint8_t* const pixel = led < count ? rgb + 3 * led : DARK;
    sendByte(port, high, low, pixel[1]);  // The LEDs take green first.
    sendByte(port, high, low, pixel[0]);
    sendByte(port, high, low, pixel[2]);
  }
  interrupts();

  maybeLit = count;
  delayMicroseconds(LATCH_MICROSECONDS);
}

}  // namespace strip
