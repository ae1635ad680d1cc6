#pragma once

#include <QList>

namespace trainscope {

class Run;

/// Puts the logs of a resumed run in order: by their timestamps, or else by their first steps and files' times.
void sortByStart(QList<Run *> &runs);

} // namespace trainscope
