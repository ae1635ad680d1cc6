#pragma once

class QWidget;

namespace trainscope {

class Run;

/// Shows the command that carries on from the run's last good checkpoint, to be copied.
void showResume(const Run &run, QWidget *parent);

} // namespace trainscope
