#pragma once

class QSplitter;
class QString;

namespace trainscope {

class Workspace;

/// Restores a splitter's sizes from the workspace, and keeps them there.
void rememberSizes(QSplitter &splitter, Workspace &workspace, const QString &key);

/// Collapses one of two panes, or gives it `size` again. That is remembered as a drag is.
void togglePane(QSplitter &splitter, int pane, int size);

} // namespace trainscope
