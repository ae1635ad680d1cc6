#pragma once

#include "core/host/Host.h"

/// How a host's `stat` is asked about files, and what it answers.
namespace trainscope::statOutput {

/// GNU and BusyBox take a format after -c. macOS and the BSDs take one with other letters after -f.
inline constexpr auto Definitions = "if stat -c %s / >/dev/null 2>&1; then stat_flag=-c stat_form='//%s %Y %i %f %n'; "
                                    "else stat_flag=-f stat_form='//%z %m %i %Xp %N'; fi\n";
/// Paths follow it. A name can hold a line end but not "//", so none of them may hold that either.
inline constexpr auto Command = "stat -L $stat_flag \"$stat_form\"";

/// Each is named by its path as given.
std::vector<FileInfo> parse(QByteArrayView output);

} // namespace trainscope::statOutput
