package dev.mercer.theory;

/** One intermediate quantity of a bound: its symbol, its value, and what it is. */
public record Quantity(String symbol, double value, String meaning) {}
