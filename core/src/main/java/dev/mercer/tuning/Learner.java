package dev.mercer.tuning;

import dev.mercer.numeric.Resources;

/** A method of fitting, with its settings. It tunes whatever they leave open, from the rows that it is given. */
@FunctionalInterface
public interface Learner {
    /** The same rows and seed give the same result, whatever the number of workers. */
    Learned learn(TrainingSet rows, long seed, Resources resources);
}
