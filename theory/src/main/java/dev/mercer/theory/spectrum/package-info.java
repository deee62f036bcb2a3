/** Spectra of kernels, in the form that the entropy bounds of Williamson, Smola and Schölkopf (1999) take. */
@org.jspecify.annotations.NullMarked
package dev.mercer.theory.spectrum;
