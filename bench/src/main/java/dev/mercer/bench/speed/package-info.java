/** JMH benchmarks of the inner loops, of the limit that BLAS sets for them, and of single predictions. */
@NullMarked
package dev.mercer.bench.speed;

import org.jspecify.annotations.NullMarked;
