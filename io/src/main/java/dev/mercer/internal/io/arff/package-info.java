/** The rows of an ARFF file. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.io.arff;
