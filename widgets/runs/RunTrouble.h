#pragma once

#include "widgets/common/Banner.h"

#include <QWidget>

namespace trainscope {

class Run;
class Workspace;

/// What the user needs to know about the run, the most pressing first. Questions open over `parent`.
QList<Banner::Content> troublesOf(Run &run, Workspace &workspace, QWidget *parent,
                                  const std::function<void(int file, qint64 line)> &showLine);

} // namespace trainscope
