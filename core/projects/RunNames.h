#pragma once

#include <QList>

namespace trainscope {

class Run;

/// Renames the runs whose names say nothing, such as "version_3", or are not theirs alone. Each is named by the fewest
/// settings that set it apart, or else by what differs in its path. A name that the user typed stays.
void nameApart(const QList<Run *> &runs);

} // namespace trainscope
