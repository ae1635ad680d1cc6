#pragma once

#include "core/devices/Reading.h"

#include <vector>

namespace trainscope {

/// How to read one maker's tool. Each file in vendors/ defines `Vendor makeFILENAME()`, and the build lists them.
struct Vendor
{
    QString tool;
    QString noun; ///< "GPU" or "NPU".

    /// An unused device holds this much at most, or else this share of its memory.
    double idleMib = 0;
    double idleShare = 0;
    /// For `sh`. It starts the tool through `limited`, which kills it if it hangs.
    QString script;
    /// Yields no devices for text that is not this tool's.
    Reading (*parse)(const QString &output) = nullptr;
    /// Where several tools have devices on one host, the highest is believed.
    int precedence = 0;
};

const std::vector<Vendor> &vendors();

/// Reads a tool's output. Without a device in it, the text becomes the error.
Reading readToolOutput(const Vendor &vendor, const QString &output);
/// The same for any tool's saved output.
Reading readSavedOutput(const QString &output);

/// The number that `text` starts with, as in "35W" or "11125 MiB". Empty for "N/A" and its many spellings.
Figure leadingNumber(const QString &text);
/// For HIP, which counts the devices that it may use in the order of their kernel nodes, and not in their tool's order.
/// `nodes` has an entry for each device.
void selectByKernelNode(Reading &reading, const QList<Figure> &nodes);

/// The cells of a "| a | b |" row, trimmed; none for any other line.
QStringList tableCells(const QString &line);

} // namespace trainscope
