#pragma once

#include "core/host/Host.h"

/// How the answers of many commands are told apart in the output of one `sh`. A frame is the command's output, a random
/// marker, its exit status, a space, its standard error, and the marker again.
namespace trainscope::framing {

QByteArray newMarker();
/// Sent first. It puts the marker in `$m`, and defines `frame`, which ends a frame with `$?` and `$e`.
/// It also finds out which kind of `stat` the host has.
QByteArray prologue(const QByteArray &marker);
/// Runs `script` in a subshell, with no input.
QByteArray command(const QByteArray &script);
/// `trailer` is what stands between the frame's markers.
CommandOutput outcome(const QByteArray &output, const QByteArray &trailer);

} // namespace trainscope::framing
