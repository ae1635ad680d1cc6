#pragma once

#include <QString>

#include <optional>

namespace trainscope {

enum class Role { Loss, Accuracy, Throughput, LearningRate, StepTime, Memory, GradNorm, Other };
enum class Phase { Train, Eval };

/// The words of the command line's JSON and of the YAML files. They are never translated.
QString roleId(Role role);
QString phaseId(Phase phase);
std::optional<Role> roleFromId(const QString &id);
std::optional<Phase> phaseFromId(const QString &id);

/// 1 where higher is better, -1 where lower is, and 0 where neither.
int directionOf(Role role);

/// Above every priority in the vocabulary: the user said what the series is.
inline constexpr int TaughtPriority = 20;

/// What a series measures.
struct SeriesInfo
{
    QString name;    ///< As printed, and unique within its phase, rank and file.
    QString measure; ///< The name without phase and punctuation: "val_loss" and "Train Loss" are both "loss".
    Role role = Role::Other;
    Phase phase = Phase::Train;
    std::optional<int> rank;
    QString unit;
    int priority = 0;     ///< Among series of one role, the highest is the one that a person means.
    int file = 0;         ///< Which of the run's files it began in.
    bool isShare = false; ///< A fraction or a percentage.
    bool runningMean = false;
    bool derived = false;
    Role derivedFrom = Role::Other;
    int batchSize = 0; ///< That a derived series was worked out with.

    /// For people: how it was derived. Empty where it was not.
    QString derivation() const;

    bool operator==(const SeriesInfo &) const = default;
};

} // namespace trainscope
