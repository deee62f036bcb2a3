/** Forecasts of series in time, as a model stores them: the calendar, the seasons, and where each series stands. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.series;
