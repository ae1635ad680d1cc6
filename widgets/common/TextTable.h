#pragma once

#include <QColor>
#include <QString>
#include <QStringList>
#include <QTreeWidget>

#include <optional>

namespace trainscope {

/// A read-only table of plain text that is updated in place, so that its selection and scroll position hold.
class TextTable : public QTreeWidget
{
    Q_OBJECT

public:
    struct Cell
    {
        QString text;
        QColor color;
        std::optional<double> fraction; ///< Drawn as a thin bar under the text.
        QString toolTip;                ///< In place of the text.
    };

    struct Entry
    {
        QString key; ///< The selection follows it when rows move.
        QList<Cell> cells;
    };

    /// The column `stretched` takes the spare width.
    TextTable(const QString &name, const QStringList &headings, int stretched);

    void setRows(const QList<QStringList> &rows);
    void setEntries(const QList<Entry> &entries);
    QStringList selectedKeys() const;

protected:
    void focusInEvent(QFocusEvent *event) override;
};

} // namespace trainscope
