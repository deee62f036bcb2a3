package dev.mercer.cli.command;

import dev.mercer.cli.describe.Alternatives;
import dev.mercer.cli.describe.AssessmentText;
import dev.mercer.cli.describe.Certificates;
import dev.mercer.cli.describe.ModelJson;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Terminal;
import dev.mercer.cli.print.Text;
import dev.mercer.cli.report.Evidence;
import dev.mercer.internal.loops.Backend;
import dev.mercer.model.Assessment;
import dev.mercer.model.OutsidePredictions;
import dev.mercer.model.Task;
import java.io.IOException;

/** What {@code certify} prints for another tool's predictions. */
final class OutsideCertificate {
    private OutsideCertificate() {}

    static ExitStatus print(OutsidePredictions predictions, Evidence evidence, boolean json, Terminal terminal)
            throws IOException {
        Assessment assessment = evidence.assessment();
        Task task = evidence.task();
        String target = evidence.target();
        if (json) {
            terminal.print(new Json()
                    .put("task", task.key())
                    .put("target", target)
                    .put("method", "outside")
                    .put("backend", Backend.name())
                    .put("rows", new Json().putNull("training").put("heldOut", assessment.rows()))
                    .put("certificate", Certificates.json(assessment.certificate()))
                    .putObjects("readings", Alternatives.json(assessment))
                    .put("error", assessment.error())
                    .put("baseline", assessment.baseline())
                    .putObjects(
                            "classes",
                            assessment.classes().stream()
                                    .map(ModelJson::classResult)
                                    .toList())
                    .putStrings("notes", assessment.notes()));
        } else {
            Text text = new Text()
                    .paragraph(predictions.table().source() + " predicts " + target + " (" + task.key() + ") for "
                            + Figures.count(assessment.rows(), "row") + " of "
                            + evidence.rows().source() + ".");
            terminal.print(AssessmentText.add(text, "Observed", task, assessment));
        }
        terminal.notes(assessment.notes());
        return ExitStatus.SUCCESS;
    }
}
