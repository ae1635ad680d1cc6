#pragma once

#include "core/runs/RunStatus.h"

#include <QList>
#include <QString>

namespace trainscope {

/// What the user has typed to find runs. A run must suit every word: it is in the run's name, tags, notes or group, or
/// is its status, or is a condition on a setting, such as "lr=0.01" or "width>=128".
class RunFilter
{
public:
    explicit RunFilter(const QString &text);

    /// Words may also be found in `place`, which names the run's project and host.
    bool matches(const Run &run, const QString &place = {}) const;
    bool isEmpty() const { return m_words.isEmpty(); }

private:
    struct Word
    {
        QString text;
        QString setting; ///< Empty unless it is a condition.
        QString relation;
        QString value;
        std::optional<RunStatus::State> state;
    };

    static bool holds(const Word &condition, const QString &value);
    static bool suits(const Word &word, const Run &run, const QString &place);

    QList<Word> m_words;
};

} // namespace trainscope
