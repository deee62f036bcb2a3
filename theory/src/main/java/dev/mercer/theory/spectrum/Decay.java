package dev.mercer.theory.spectrum;

/** A spectrum given by its rate of decay, for which Propositions 9.2 to 9.6 give the rate of the entropy numbers. */
public interface Decay {
    /** What ln ε of the scaling operator's bound approaches as h = ln n grows, at R = 1. It is not itself a bound. */
    double lnAsymptote(double h);
}
