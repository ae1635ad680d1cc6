#pragma once

#include "core/runs/RunStatus.h"
#include "widgets/common/Banner.h"
#include "widgets/theme/Theme.h"

namespace trainscope {

class Host;
class Machine;
class Workspace;

/// A state in words, with the colour that goes with them.
struct StatusText
{
    enum class Tone { Neutral, Good, Warning, Danger };

    QString text;
    Tone tone = Tone::Neutral;

    QColor color() const;
    QString look() const;

    static StatusText of(const Host &host);
    static StatusText of(const RunStatus &status);
    /// The line under a run's name: "62% · loss 1.42".
    static StatusText summaryOf(const Run &run);
};

RunStatus currentStatus(const Run &run);

/// The trouble with a machine's connection, if any, with a button to connect.
std::optional<Banner::Content> connectionBanner(Machine &machine, Workspace &workspace);

} // namespace trainscope
