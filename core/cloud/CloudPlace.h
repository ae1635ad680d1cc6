#pragma once

#include "core/base/Result.h"

#include <optional>

namespace trainscope {

/// A bucket, or ModelArts in one region. It holds no key and no endpoint, so a workspace cannot redirect either.
struct CloudPlace
{
    enum class Kind { S3, Obs, ModelArts };

    Kind kind = Kind::S3;
    QString name; ///< The bucket or the region.

    bool isBucket() const { return kind != Kind::ModelArts; }
    /// Such as "s3://bucket".
    QString text() const;

    /// Whether the text starts like the address of one.
    static bool isOne(const QString &text);
    /// Of an address such as "obs://bucket/key".
    static Result<CloudPlace> of(const QString &address);
    /// What follows the name in such an address, with a slash at its start and none at its end.
    static QString pathIn(const QString &address);

    bool operator==(const CloudPlace &) const = default;
};

} // namespace trainscope
