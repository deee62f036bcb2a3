package dev.mercer.tuning;

/** How much work the search for a kernel does. It is counted in steps and rows, never in seconds. */
public enum Effort {
    /** About a quarter of the usual work. */
    QUICK,
    NORMAL,
    /** About four times the usual work. */
    THOROUGH
}
