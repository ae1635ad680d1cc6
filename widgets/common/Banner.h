#pragma once

#include "core/base/Result.h"

#include <QFrame>

#include <functional>

class QLabel;
class QPushButton;
class QToolButton;

namespace trainscope {

/// Trouble, shown in place: its cause, its remedy, and perhaps a button that applies it. Hidden while empty.
class Banner : public QFrame
{
    Q_OBJECT

public:
    enum class Level { Notice, Trouble, Failure, Success };

    struct Content
    {
        Level level = Level::Trouble;
        Error message;
        QString actionText;
        std::function<void()> action;
        bool dismissible = false;
        QString secondText;
        std::function<void()> second;
    };

    explicit Banner(QWidget *parent = nullptr);

    void setContent(std::optional<Content> content);
    /// Shows the first that has not been dismissed.
    void setFirstOf(const QList<Content> &contents);
    std::optional<Level> level() const { return m_content ? std::optional(m_content->level) : std::nullopt; }
    /// Empty while hidden.
    QString text() const { return m_content ? m_content->message.text() : QString(); }

private:
    QLabel *m_cause;
    QLabel *m_remedy;
    QPushButton *m_action;
    QPushButton *m_second;
    QToolButton *m_dismiss;
    std::optional<Content> m_content;
    QStringList m_dismissed;
};

} // namespace trainscope
