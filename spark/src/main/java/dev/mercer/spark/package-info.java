/** Mercer's learner as Spark ML estimators: the driver tunes on a sample, and the executors solve for all the rows. */
@org.jspecify.annotations.NullMarked
package dev.mercer.spark;
