#pragma once

#include "core/base/Result.h"

#include <QFrame>
#include <QHash>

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
    /// Shows the first that has not been dismissed. A dismissal holds for that subject, while its text is offered.
    void setFirstOf(const QList<Content> &contents, const QString &subject = {});
    std::optional<Level> level() const { return m_content ? std::optional(m_content->level) : std::nullopt; }
    /// Empty while hidden.
    QString text() const { return m_content ? m_content->message.text() : QString(); }

signals:
    void dismissed();

private:
    void display(std::optional<Content> content);

    QLabel *m_cause;
    QLabel *m_remedy;
    QPushButton *m_action;
    QPushButton *m_second;
    QToolButton *m_dismiss;
    std::optional<Content> m_content;
    QString m_subject;
    QHash<QString, QStringList> m_dismissed; ///< By subject.
};

} // namespace trainscope
