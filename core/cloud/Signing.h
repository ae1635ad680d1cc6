#pragma once

#include "core/base/Http.h"
#include "core/cloud/CloudKeys.h"

#include <QDateTime>

namespace trainscope::signing {

using Query = QMap<QString, QString>;

/// Encoded as both signatures want it, so that what is sent is what is signed.
QUrl urlOf(const QUrl &endpoint, const QString &path, const Query &query = {});

/// AWS's Signature Version 4, for a request without a body.
void signForS3(HttpCall &call, const CloudKeys &keys, const QString &region, const QDateTime &time);
/// Huawei's SDK-HMAC-SHA256.
void signForHuawei(HttpCall &call, const CloudKeys &keys, const QDateTime &time);

} // namespace trainscope::signing
