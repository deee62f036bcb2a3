/** JMH benchmarks of the inner loops, of the limit that BLAS sets for them, and of single predictions. */
@org.jspecify.annotations.NullMarked
package dev.mercer.bench.speed;
