#pragma once

#include "core/host/Pipe.h"

#include <QProcessEnvironment>

#include <memory>

namespace trainscope {

/// A program of this computer.
struct LocalProgram
{
    QStringList words;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    /// Makes the outcome from the exit status and the end of standard error. It runs on the program's thread.
    std::function<Result<int>(int status, const QByteArray &errors)> judge;
};

/// Makes a pipe, given the call that wakes its server.
using PipeMaker = std::function<std::shared_ptr<Pipe>(std::function<void()>)>;

/// Runs it on a thread that lasts as long as the program. Any thread may call it.
std::shared_ptr<Pipe> startProgram(const LocalProgram &program, const PipeMaker &makePipe);
/// The same for a command line in this computer's `sh`. Without one, the line is a program and its arguments.
std::shared_ptr<Pipe> startLocally(const QString &command, std::function<void()> wakeUser = {});

} // namespace trainscope
