package dev.mercer.theory.fitted;

import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.text.Setting;
import dev.mercer.model.Model;
import dev.mercer.model.Task;
import dev.mercer.numeric.Matrix;
import dev.mercer.theory.fitted.Finding.Caveat;
import dev.mercer.theory.learning.Interval;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a model's history fixed before its rows were seen, and so the reasons why a theorem may not apply to it. */
final class Caveats {
    private final Model model;
    private final Map<String, String> given = new HashMap<>();

    Caveats(Model model) {
        this.model = model;
        model.provenance().settings().forEach(setting -> given.put(setting.name(), setting.value()));
    }

    boolean independent() {
        Design design = model.design();
        boolean linked =
                design.timed() || design.group().isPresent() || design.unit().isPresent() || design.copies();
        return !linked && !model.certificate().grouped();
    }

    /** Against any bound, even one about a single fixed function. */
    List<Caveat> onTheRows() {
        List<Caveat> caveats = new ArrayList<>();
        if (!independent()) {
            caveats.add(Caveat.DEPENDENT_ROWS);
        }
        if (model.task() == Task.REGRESSION && model.range().isEmpty()) {
            caveats.add(Caveat.OBSERVED_RANGE);
        }
        return caveats;
    }

    /** Against a bound over a class, which must be fixed before the rows are seen. */
    List<Caveat> onTheClass(Size size) {
        List<Caveat> caveats = onTheRows();
        boolean named = given.containsKey("kernel") && given.containsKey("length-scale");
        if (!named && !selectedBy("srm") && !selectedBy("radius")) {
            caveats.add(Caveat.CHOSEN_KERNEL);
        } else if (!size.stationary()) {
            caveats.add(Caveat.UNBOUNDED_KERNEL);
        }
        if (!columnsAsGiven()) {
            caveats.add(Caveat.SCALED_COLUMNS);
        }
        if (size.intercept().isPresent()) {
            caveats.add(Caveat.UNBOUNDED_INTERCEPT);
        } else if (model.labels().size() > 2) {
            caveats.add(Caveat.MANY_CLASSES);
        }
        if (weighted()) {
            caveats.add(Caveat.WEIGHTED_ROWS);
        }
        return caveats;
    }

    boolean weighted() {
        return given.containsKey(Setting.WEIGHT.key());
    }

    /** Whether a bound of this name chose the model. */
    boolean selectedBy(String bound) {
        return bound.equals(given.get("select"));
    }

    /** The radius that was given, if the model is the paper's estimator in that ball: exact, and with no intercept. */
    Optional<Double> fixedRadius() {
        return Optional.ofNullable(given.get(Setting.RADIUS.key()))
                .filter(radius -> "none".equals(given.get(Setting.INTERCEPT.key())) && model.converged())
                .filter(radius -> radius.matches("[0-9]+(\\.[0-9]+)?([eE][-+]?[0-9]+)?"))
                .map(Double::valueOf);
    }

    /** The declared box's lowest corner and its highest, as rows, if the kernel reads the very columns that it is about. */
    Optional<Matrix> corners() {
        int columns = model.encoder().columns();
        return Optional.ofNullable(given.get("box"))
                .flatMap(Interval::parse)
                .map(box -> box.size() == 1 ? Collections.nCopies(columns, box.get(0)) : box)
                .filter(box -> box.size() == columns && columnsAsGiven())
                .map(box -> Matrix.ofRows(
                        box.stream().mapToDouble(Interval::low).toArray(),
                        box.stream().mapToDouble(Interval::high).toArray()));
    }

    private boolean columnsAsGiven() {
        TableEncoder encoder = model.encoder();
        return "none".equals(given.get("scale"))
                && encoder.columns() == encoder.inputs().size()
                && encoder.encodings().stream().allMatch(Encoding.Numeric.class::isInstance);
    }

    static List<Caveat> with(List<Caveat> caveats, Caveat another) {
        return Stream.concat(caveats.stream(), Stream.of(another)).toList();
    }
}
