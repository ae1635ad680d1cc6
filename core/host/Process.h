#pragma once

#include "core/base/Result.h"

#include <QObject>

namespace trainscope {

/// A command running somewhere, seen from the main thread. Destroying it closes the command's input.
class Process : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    virtual void write(const QByteArray &bytes) = 0;
    /// While it is paused, its output is held back, and in time so is the command.
    virtual void setPaused(bool paused) = 0;

signals:
    void outputReceived(const QByteArray &bytes);
    void errorOutputReceived(const QByteArray &bytes);
    /// The exit status, or why the command could not start or was lost.
    void finished(const trainscope::Result<int> &status);
};

} // namespace trainscope
