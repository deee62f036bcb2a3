package dev.mercer.model;

/** What happens to numeric columns before the kernel. */
public enum Scale {
    /** Less their mean, over their deviation. */
    STANDARD,
    /** Replaced by their ranks among the training rows. */
    RANK,
    /** Left as they are. */
    NONE
}
