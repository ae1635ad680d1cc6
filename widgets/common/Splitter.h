#pragma once

#include <optional>

class QSplitter;
class QString;

namespace trainscope {

class Workspace;

/// Restores a splitter's sizes from the workspace, and keeps them there.
void rememberSizes(QSplitter &splitter, Workspace &workspace, const QString &key);

/// Of one pane, as the user last left it. Empty where they never moved the splitter.
std::optional<int> rememberedSize(const Workspace &workspace, const QString &key, int pane);

/// Collapses one of two panes, or gives it `size` again. That is remembered as a drag is.
void togglePane(QSplitter &splitter, int pane, int size);

} // namespace trainscope
