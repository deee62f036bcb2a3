/** Learning the kernels of series in time, by Kalman filters, and trying their forecasts from earlier origins. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.search.series;
