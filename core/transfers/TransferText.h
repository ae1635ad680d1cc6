#pragma once

#include "core/transfers/Transfer.h"

namespace trainscope {

/// "120 MiB of 300 MiB · 45 MiB/s · 4 s left".
QString describeProgress(const Transfer &transfer);
/// What was checked: "verified by SHA-256".
QString describeProof(const Receipt &receipt);
/// "3 files, 300 MiB, verified by SHA-256".
QString describeReceipt(const Receipt &receipt);
/// The first few files that were left out or renamed. Empty if there are none.
QString describeRemarks(const Receipt &receipt);

} // namespace trainscope
