#pragma once

#include "core/host/Host.h"

/// Tells from a few bytes whether a file of weights was cut short, which its size and time cannot: a run that dies
/// while saving leaves a file that never changes again. It knows zip (PyTorch, Keras) and safetensors.
namespace trainscope::weightsCheck {

bool appliesTo(const FileInfo &file);
/// Yields false for a file in any other format.
void isCutShort(Host &host, const QString &path, qint64 size, Reply<bool> reply);

} // namespace trainscope::weightsCheck
