#pragma once

#include <QDialog>

class QMenuBar;

namespace trainscope {

/// Lists the keys of every menu item that has any, and those of the charts, the log and the lists. It deletes itself.
class ShortcutsDialog : public QDialog
{
    Q_OBJECT

public:
    ShortcutsDialog(const QMenuBar &menus, QWidget *parent);
};

} // namespace trainscope
