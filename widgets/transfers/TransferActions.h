#pragma once

#include "core/transfers/TransferQueue.h"
#include "widgets/common/TextTable.h"

class QWidget;

/// What the user can see of a transfer, and do with it, wherever it is shown.
namespace trainscope::transferActions {

TextTable::Cell stateCell(const Transfer &transfer, const TransferQueue &queue);

struct Choice
{
    QString text;
    std::function<void()> act;
};

/// The most likely one is first. They do nothing once the transfer is gone.
QList<Choice> choicesFor(Transfer &transfer, TransferQueue &queue, QWidget *parent);

} // namespace trainscope::transferActions
