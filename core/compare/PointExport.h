#pragma once

#include "core/base/Reply.h"

namespace trainscope {

class Run;

/// Starts a CSV file, so that Excel does not take its Chinese for GBK.
inline constexpr auto ByteOrderMark = "\xef\xbb\xbf";

/// Saves every point of the runs as CSV or JSON, in the background and one run at a time. The file appears whole or
/// not at all; it does not if the reply's context goes first.
void exportPoints(const QList<Run *> &runs, const QString &path, bool asJson, Reply<void> reply);

} // namespace trainscope
