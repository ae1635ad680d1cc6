#pragma once

#include <QPointer>
#include <QWidget>

namespace trainscope {

/// Outlines a table, chart or log that Tab has reached. They have no frame that could show it.
class FocusRing : public QObject
{
    Q_OBJECT

public:
    /// It serves the whole application for as long as it lives.
    explicit FocusRing(QObject *parent = nullptr);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void follow(QWidget &widget, Qt::FocusReason reason);
    void fit();

    QPointer<QWidget> m_ring; ///< A child of what it outlines.
};

} // namespace trainscope
