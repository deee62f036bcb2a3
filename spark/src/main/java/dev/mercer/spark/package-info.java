/** Mercer's learner as Spark ML estimators: the driver tunes on a sample, and the executors solve for all the rows. */
@NullMarked
package dev.mercer.spark;

import org.jspecify.annotations.NullMarked;
