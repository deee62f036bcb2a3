package dev.mercer.solver.svm;

import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import java.util.Arrays;
import java.util.regex.Pattern;
import libsvm.svm;
import libsvm.svm_model;
import libsvm.svm_node;
import libsvm.svm_parameter;
import libsvm.svm_problem;

/** A machine trained by LIBSVM, with the dual objectives that it printed. */
final class Peer {
    private final svm_model model;
    private final StringBuilder log = new StringBuilder();

    /** A negative {@code epsilon} asks for classification. */
    Peer(Points points, double[] targets, int kernel, double gamma, double cost, double epsilon) {
        Matrix plain = points.oneHot();
        svm_problem problem = new svm_problem();
        problem.l = targets.length;
        problem.y = targets;
        problem.x = new svm_node[targets.length][];
        Arrays.setAll(problem.x, row -> nodes(plain.row(row)));
        svm_parameter settings = new svm_parameter();
        settings.svm_type = epsilon < 0 ? svm_parameter.C_SVC : svm_parameter.EPSILON_SVR;
        settings.kernel_type = kernel;
        settings.gamma = gamma;
        settings.degree = 3;
        settings.coef0 = 1;
        settings.C = cost;
        settings.p = epsilon;
        settings.eps = 1e-3;
        settings.cache_size = 100;
        settings.shrinking = 1;
        svm.svm_set_print_string_function(log::append);
        model = svm.svm_train(problem, settings);
    }

    private static svm_node[] nodes(double[] row) {
        svm_node[] nodes = new svm_node[row.length];
        for (int j = 0; j < row.length; j++) {
            nodes[j] = new svm_node();
            nodes[j].index = j + 1;
            nodes[j].value = row[j];
        }
        return nodes;
    }

    double[] objectives() {
        return Pattern.compile("obj = ([^,]+),")
                .matcher(log)
                .results()
                .mapToDouble(match -> Double.parseDouble(match.group(1)))
                .toArray();
    }

    double predict(double[] row, double[] decisions) {
        return svm.svm_predict_values(model, nodes(row), decisions);
    }
}
