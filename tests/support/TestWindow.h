#pragma once

#include "app/window/Desktop.h"
#include "tests/support/Parsed.h"
#include "widgets/hosts/Keychain.h"

#include <QAbstractButton>

namespace trainscope {
class ChartView;
}

namespace trainscope::test {

/// Stands in for the system's keychain, which needs a desktop session.
struct MemoryStore : SecretStore
{
    QHash<QString, QString> secrets;

    void read(const QString &key, Reply<QString> reply) override;
    void write(const QString &key, const QString &secret, Reply<void> reply) override;
    void remove(const QString &key) override { secrets.remove(key); }
};

/// The real window on a workspace in `folder`, with ways to see and do what a user would.
class TestWindow
{
public:
    explicit TestWindow(const QString &folder, SecretStore *secrets = nullptr, const probe::ToolOptions &tools = {});

    Workspace &workspace() { return m_desktop.workspace(); }
    Watchman &watchman() { return m_desktop.watchman(); }
    MainWindow &window() { return m_desktop.window(); }
    /// Opens a local path and selects its run.
    Run &open(const QString &path);

    /// The first visible widget of that type, and with that accessible name if one is given.
    template<typename T>
    T *find(const QString &name = {})
    {
        for (T *widget : window().findChildren<T *>()) {
            if (widget->isVisible() && (name.isEmpty() || widget->accessibleName() == name))
                return widget;
        }
        return nullptr;
    }

    /// These wait for the control to appear, and return false if it does not.
    [[nodiscard]] bool click(const QString &text);
    [[nodiscard]] bool enter(const QString &fieldName, const QString &text);
    [[nodiscard]] bool trigger(const QString &actionText);
    /// The same, for an item that its menu makes when it opens.
    [[nodiscard]] bool choose(const QString &actionText);
    /// Answers the open file dialog, and waits for the file.
    [[nodiscard]] bool saveAs(const QString &path);
    /// As the user would, so that activated() comes.
    [[nodiscard]] bool pick(const QString &comboName, const QString &item);

    /// Of the page in view.
    void showTab(const QString &title);

    /// Of all visible labels, one to a line.
    QString text();
    /// Of a visible table: a line for each row, with "|" after each cell.
    QString tableText(const QString &name);
    /// Waits for the row that holds `text`, and selects it.
    [[nodiscard]] bool selectRow(const QString &table, const QString &text);
    QStringList chartTitles();
    ChartView *chart(const QString &title);
    /// The values of a chart's trace.
    Values plotted(const QString &title, int trace = 0);

private:
    MemoryStore m_secrets;
    Desktop m_desktop;
};

/// "step N loss V" lines for the steps from `first` to `last`, and their values.
QByteArray lossLines(int first, int last);
Values lossValues(int first, int last);

} // namespace trainscope::test
