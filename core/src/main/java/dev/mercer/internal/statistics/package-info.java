/** The small numerical tools that bounds are made with. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.statistics;
