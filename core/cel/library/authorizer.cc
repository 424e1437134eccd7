// Kubernetes declares these everywhere, but gives an authorizer only to admission. So they pass the type
// check on a dynamic value, and no value ever fits them.
#include "cel/library/library.h"

namespace schedlab::cel {
namespace {

constexpr auto kAuthorizerFunctions = std::to_array<Function>({
    {".path(authorization.Authorizer, string) authorization.PathCheck"},
    {".group(authorization.Authorizer, string) authorization.GroupCheck"},
    {".serviceAccount(authorization.Authorizer, string, string) authorization.Authorizer"},
    {".resource(authorization.GroupCheck, string) authorization.ResourceCheck"},
    {".subresource namespace name fieldSelector labelSelector(authorization.ResourceCheck, string) "
     "authorization.ResourceCheck"},
    {".check($, string) authorization.Decision", nullptr, Cost::kAuthorize, Dispatch::kByTypes,
     "authorization.PathCheck authorization.ResourceCheck"},
    {".allowed errored(authorization.Decision) bool"},
    {".reason error(authorization.Decision) string"},
});

}  // namespace

Library AuthorizerLibrary() { return kAuthorizerFunctions; }

}  // namespace schedlab::cel
