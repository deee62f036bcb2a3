package dev.mercer.certificate;

import dev.mercer.numeric.InputException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A running test of the claim that each new loss has mean at most {@code limit}, given the past. While the claim is
 * true, the chance of <em>ever</em> raising the alarm is at most {@code falseAlarm} (Ville 1939), however often one
 * looks. Feed each unit once, in an order that does not depend on its outcome. Silence certifies nothing.
 *
 * <p>Ten gamblers stake 1/2, 1/4, … of their wealth against the claim. Each receives 1/(t(t + 1)) afresh at step t, so
 * that a late change is caught even after a long good run.
 *
 * @param steps how many losses have been seen
 * @param wealth each gambler's wealth
 * @param alarmAt the step, from 1, at which the alarm was raised, or 0; once raised it stays
 */
public record Monitor(double limit, Delta falseAlarm, long steps, List<Double> wealth, long alarmAt) {
    private static final int GAMBLERS = 10;

    /** Throwing wealth away never causes an alarm, and keeps it finite. */
    private static final double MOST_WEALTH = 1e300;

    public Monitor {
        wealth = List.copyOf(wealth);
        if (!(limit > 0 && limit < 1)) {
            throw new InputException("a monitored mean loss must lie strictly between 0 and 1, got " + limit);
        }
        boolean valid = steps >= 0 && wealth.size() == GAMBLERS && alarmAt >= 0 && alarmAt <= steps;
        if (!valid || !wealth.stream().allMatch(held -> held >= 0 && held <= MOST_WEALTH)) {
            throw new InputException("not a monitor's state: wealth " + wealth + " after " + steps + " steps");
        }
    }

    /** A monitor that has seen nothing. */
    public static Monitor start(double limit, Delta falseAlarm) {
        return new Monitor(limit, falseAlarm, 0, Collections.nCopies(GAMBLERS, 0.0), 0);
    }

    /** This monitor after the given losses. How a stream is cut into batches makes no difference. */
    public Monitor after(Losses losses) {
        double[] held = wealth.stream().mapToDouble(Double::doubleValue).toArray();
        long alarm = alarmAt;
        long step = steps;
        for (int i = 0; i < losses.count(); i++) {
            step++;
            double fresh = 1 / (step * (step + 1.0));
            double gain = losses.get(i) / limit - 1;
            double stake = 1;
            double total = 0;
            for (int gambler = 0; gambler < GAMBLERS; gambler++) {
                stake /= 2;
                held[gambler] = Math.min(MOST_WEALTH, (held[gambler] + fresh) * (1 + stake * gain));
                total += held[gambler];
            }
            if (alarm == 0 && total / GAMBLERS >= threshold()) {
                alarm = step;
            }
        }
        return new Monitor(limit, falseAlarm, step, Arrays.stream(held).boxed().toList(), alarm);
    }

    public boolean alarmed() {
        return alarmAt > 0;
    }

    /** The evidence against the claim now: the gamblers' mean wealth. */
    public double evidence() {
        return wealth.stream().mapToDouble(Double::doubleValue).sum() / GAMBLERS;
    }

    /** The evidence that raises the alarm. */
    public double threshold() {
        return 1 / falseAlarm.value();
    }
}
