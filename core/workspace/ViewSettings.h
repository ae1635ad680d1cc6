#pragma once

#include <QMap>
#include <QObject>
#include <QStringList>

namespace trainscope {

/// The choices that the window remembers, by key. They are saved with the workspace, all as text. Main thread.
class ViewSettings : public QObject
{
    Q_OBJECT

public:
    explicit ViewSettings(QMap<QString, QString> values)
        : m_values(std::move(values))
    {}

    const QMap<QString, QString> &values() const { return m_values; }

    QString text(const QString &key, const QString &fallback = {}) const { return m_values.value(key, fallback); }
    void setText(const QString &key, const QString &value);

    bool flag(const QString &key, bool fallback = false) const;
    void setFlag(const QString &key, bool on);

    /// An entry is never empty, and holds no line end.
    QStringList list(const QString &key) const;
    void setList(const QString &key, const QStringList &entries);

signals:
    void changed();

private:
    QMap<QString, QString> m_values;
};

} // namespace trainscope
