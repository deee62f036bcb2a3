/** Free text as words and pairs of words, and the predictor that reads them. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.words;
