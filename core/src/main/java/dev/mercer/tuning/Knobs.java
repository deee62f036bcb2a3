package dev.mercer.tuning;

final class Knobs {
    static double k(String n, double d) {
        String s = System.getProperty(n);
        return s == null ? d : Double.parseDouble(s);
    }
}
