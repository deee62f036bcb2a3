/** Spectra of kernels, in the form that the entropy bounds of Williamson, Smola and Schölkopf (1999) take. */
@NullMarked
package dev.mercer.theory.spectrum;

import org.jspecify.annotations.NullMarked;
