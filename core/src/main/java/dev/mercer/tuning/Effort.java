package dev.mercer.tuning;

/** How much work the search for a kernel does. It is counted in steps and rows, never in seconds. */
public enum Effort {
    /** About a quarter of the usual work. */
    QUICK(3, 0.5, 160, 0.5),
    NORMAL(6, 1, 224, 1),
    /** About five times the usual work. */
    THOROUGH(8, 2, 352, 2);

    /** At the normal effort the steps grow as the root of the rows, between these limits. */
    private static final double STEPS_PER_ROOT = 2.5;

    private static final int LEAST_STEPS = 60;
    private static final int MOST_STEPS = 400;

    private final int candidates;
    private final double steps;
    private final int blockRows;
    private final double rows;

    Effort(int candidates, double steps, int blockRows, double rows) {
        this.candidates = candidates;
        this.steps = steps;
        this.blockRows = blockRows;
        this.rows = rows;
    }

    public int candidates() {
        return candidates;
    }

    /** More rows can settle more parameters, and repay more steps. */
    public int steps(int trainingRows) {
        return (int) (steps * Math.min(Math.max(STEPS_PER_ROOT * Math.sqrt(trainingRows), LEAST_STEPS), MOST_STEPS));
    }

    public int blockRows() {
        return blockRows;
    }

    /** A number of rows or centres, as it is at the normal effort, scaled to this one. */
    public int scaled(double usual) {
        return (int) (usual * rows);
    }
}
