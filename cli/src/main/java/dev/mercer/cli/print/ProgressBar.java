package dev.mercer.cli.print;

import dev.mercer.internal.columns.Names;
import dev.mercer.numeric.Progress;
import java.io.PrintStream;
import java.util.function.LongSupplier;

/**
 * One line that is redrawn in place with carriage returns, which every terminal understands. A stage of unknown length
 * reports NaN, and is shown without a bar.
 */
final class ProgressBar implements Progress {
    private static final int BAR_WIDTH = 20;
    private static final int STAGE_WIDTH = 32;
    private static final long REDRAW_NANOS = 150_000_000;
    private static final double SECONDS_BEFORE_ESTIMATE = 1;

    private final PrintStream err;
    private final boolean visible;
    private final LongSupplier clock;
    private String stage = "";
    private long stageStart;
    private long lastDrawn;
    private int drawnWidth;

    ProgressBar(PrintStream err, boolean visible, LongSupplier nanoClock) {
        this.err = err;
        this.visible = visible;
        this.clock = nanoClock;
        this.lastDrawn = nanoClock.getAsLong();
    }

    @Override
    public synchronized void update(String newStage, double fraction) {
        if (!visible) {
            return;
        }
        long now = clock.getAsLong();
        if (!newStage.equals(stage)) {
            stage = newStage;
            stageStart = now;
        }
        if (now - lastDrawn >= REDRAW_NANOS) {
            lastDrawn = now;
            String line = line(Math.max(0, Math.min(1, fraction)), (now - stageStart) / 1e9);
            err.print("\r" + Text.padded(line, drawnWidth));
            drawnWidth = line.length();
        }
    }

    @Override
    public synchronized void announce(String message) {
        erase();
        err.print(Names.printable(message) + "\n");
    }

    synchronized void erase() {
        if (drawnWidth > 0) {
            err.print("\r" + " ".repeat(drawnWidth) + "\r");
            drawnWidth = 0;
        }
    }

    /** Under 80 characters, since a line that wraps cannot be redrawn. */
    private String line(double fraction, double seconds) {
        String name = Names.printable(stage);
        if (Double.isNaN(fraction)) {
            return name;
        }
        int filled = (int) (fraction * BAR_WIDTH);
        String line = name.substring(0, Math.min(name.length(), STAGE_WIDTH)) + " [" + "=".repeat(filled)
                + " ".repeat(BAR_WIDTH - filled) + "] " + (int) (100 * fraction) + "%";
        boolean estimable = seconds >= SECONDS_BEFORE_ESTIMATE && fraction >= 0.01;
        return estimable
                ? line + ", " + Figures.duration(Math.ceil(seconds * (1 - fraction) / fraction)) + " left"
                : line;
    }
}
