#pragma once

#include <QDialog>

class QLineEdit;
class QListWidget;
class QTextBrowser;

namespace trainscope {

/// The pages of docs/, which are built into the program. It opens at the guide, in the language of the interface, and
/// deletes itself.
class ManualWindow : public QDialog
{
    Q_OBJECT

public:
    explicit ManualWindow(QWidget *parent);

    /// `link` is as a page has it: "comparing.md#projects".
    void follow(const QString &link);

private:
    void showPage(const QString &file);
    void scrollToHeading(const QString &anchor);
    void findNext();

    QListWidget *m_pages;
    QLineEdit *m_search;
    QTextBrowser *m_text;
};

} // namespace trainscope
