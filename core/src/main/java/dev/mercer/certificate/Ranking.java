package dev.mercer.certificate;

import java.util.OptionalDouble;

/**
 * How well one class's probability sorts its rows from the others.
 *
 * @param positive the class
 * @param share the share of the rows that have it
 * @param auc the chance that a row of the class gets a higher probability than another row, with ties counting half
 * @param aucAtLeast a bound on that chance for new rows; empty if these rows carry no guarantee
 * @param averagePrecision the mean, over the class's rows, of the precision of flagging that row and all above it
 * @param inRiskiestTenth the share of the class's rows that lie in the tenth of all rows with the highest probability
 */
public record Ranking(
        String positive,
        double share,
        double auc,
        OptionalDouble aucAtLeast,
        double averagePrecision,
        double inRiskiestTenth) {}
