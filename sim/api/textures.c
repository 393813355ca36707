// Texture objects. machine/ops/texture.c reads them.
#include "api/arrays.h"
#include "api/ends.h"

typedef struct {
    Texture texture;
    struct cudaResourceDesc resource;
    struct cudaTextureDesc sampling;
} TextureObject;

static cudaError_t take_format(Texture *texture,
                               const struct cudaChannelFormatDesc *format) {
    static const Type types[][3] = {
        [cudaChannelFormatKindSigned] = {S8, S16, S32},
        [cudaChannelFormatKindUnsigned] = {U8, U16, U32},
        [cudaChannelFormatKindFloat] = {NO_TYPE, F16, F32}};
    TRY(check_format(format));
    texture->type = types[format->f][format->x / 16];
    texture->channels = format->z ? 4 : format->y ? 2 : 1;
    return cudaSuccess;
}

static cudaError_t check_memory(const Texture *texture, uint64_t width_bytes) {
    struct cudaExtent extent = {width_bytes, texture->size[1], 1};
    if (!extent.width || !extent.height)
        return fail(cudaErrorInvalidValue, "the texture has no elements");
    TRY(check_end(&(End){"texture's memory",
                         {texture->base, texture->pitch, 0},
                         extent,
                         true},
                  NULL));
    if (texture->base % properties()->textureAlignment)
        return fail(
            cudaErrorInvalidValue,
            "the texture's memory must start at a multiple of %ju bytes",
            properties()->textureAlignment);
    return cudaSuccess;
}

static cudaError_t take_linear(Texture *texture,
                               const struct cudaResourceDesc *resource) {
    const __typeof__(resource->res.linear) *linear = &resource->res.linear;
    TRY(take_format(texture, &linear->desc));
    texture->is_linear_memory = true;
    texture->base = (uint64_t)linear->devPtr;
    texture->pitch = linear->sizeInBytes;
    texture->size[0] =
        (int64_t)(linear->sizeInBytes / element_bytes(&linear->desc));
    texture->size[1] = 1;
    return check_memory(texture,
                        texture->size[0] * element_bytes(&linear->desc));
}

static cudaError_t take_pitched(Texture *texture,
                                const struct cudaResourceDesc *resource) {
    const __typeof__(resource->res.pitch2D) *pitched = &resource->res.pitch2D;
    TRY(take_format(texture, &pitched->desc));
    if (pitched->pitchInBytes % properties()->texturePitchAlignment)
        return fail(cudaErrorInvalidValue,
                    "the pitch is %ju bytes, and must be a multiple of %ju, as "
                    "cudaMallocPitch's are",
                    pitched->pitchInBytes, properties()->texturePitchAlignment);
    if (pitched->width > pitched->pitchInBytes / element_bytes(&pitched->desc))
        return fail(
            cudaErrorInvalidValue,
            "a row of %ju elements does not fit in a pitch of %ju bytes",
            pitched->width, pitched->pitchInBytes);
    texture->base = (uint64_t)pitched->devPtr;
    texture->pitch = pitched->pitchInBytes;
    texture->size[0] = (int64_t)pitched->width;
    texture->size[1] = (int64_t)pitched->height;
    return check_memory(texture,
                        pitched->width * element_bytes(&pitched->desc));
}

static cudaError_t take_array(Texture *texture, cudaArray_t handle) {
    const CudaArray *array;
    TRY(find_array(handle, &array));
    texture->base = array->base;
    texture->pitch = row_bytes(array);
    texture->size[0] = (int64_t)array->width;
    texture->size[1] = (int64_t)larger(array->height, 1);
    return take_format(texture, &array->format);
}

static cudaError_t take_resource(Texture *texture,
                                 const struct cudaResourceDesc *resource) {
    switch (resource->resType) {
    case cudaResourceTypeArray:
        return take_array(texture, resource->res.array.array);
    case cudaResourceTypeLinear:
        return take_linear(texture, resource);
    case cudaResourceTypePitch2D:
        return take_pitched(texture, resource);
    case cudaResourceTypeMipmappedArray:
        refuse_call("mipmapped arrays");
    default:
        return fail(cudaErrorInvalidValue, "%d is not a kind of resource",
                    (int)resource->resType);
    }
}

// Linear memory ignores all but the read mode, and gives 0 beyond its ends.
static cudaError_t take_sampling(Texture *texture,
                                 const struct cudaTextureDesc *sampling) {
    texture->scales_values =
        sampling->readMode == cudaReadModeNormalizedFloat &&
        !is_real(texture->type) && type_size(texture->type) < 4;
    texture->modes[0] = texture->modes[1] = BORDER;
    if (texture->is_linear_memory)
        return cudaSuccess;
    texture->interpolates = sampling->filterMode == cudaFilterModeLinear;
    texture->scales_coordinates = sampling->normalizedCoords;
    memcpy(texture->border, sampling->borderColor, sizeof texture->border);
    for (int axis = 0; axis < 2; axis++) {
        unsigned asked = sampling->addressMode[axis];
        if (asked > BORDER)
            return fail(
                cudaErrorInvalidValue,
                "addressMode[%d] is %u; clear the whole cudaTextureDesc "
                "before setting its members",
                axis, asked);
        texture->modes[axis] =
            texture->scales_coordinates || asked == BORDER ? asked : CLAMP;
    }
    if (texture->interpolates && !gives_floats(texture))
        return fail(
            cudaErrorInvalidFilterSetting,
            "only a texture that is read as floats can be interpolated; "
            "for integers of 8 or 16 bits, use cudaReadModeNormalizedFloat");
    return cudaSuccess;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *handle,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view) {
    ENTER_DEVICE();
    NEED(handle);
    NEED(resource);
    NEED(sampling);
    if (view)
        refuse_call("resource views of textures");
    TextureObject object = {.resource = *resource, .sampling = *sampling};
    TRY(take_resource(&object.texture, resource));
    TRY(take_sampling(&object.texture, sampling));
    if (sampling->sRGB)
        refuse_call("sRGB textures");
    *handle = handle_make(
        TEXTURE, memcpy(allocate(sizeof object), &object, sizeof object));
    return cudaSuccess;
}

const Texture *find_texture(uint64_t handle) {
    const TextureObject *object = handle_object(TEXTURE, handle);
    return object ? &object->texture : NULL;
}

static cudaError_t find_object(cudaTextureObject_t handle,
                               TextureObject **object) {
    *object = handle_object(TEXTURE, handle);
    if (*object)
        return cudaSuccess;
    fail(cudaErrorInvalidValue,
         "that is not a texture object, or it has been destroyed");
    return cudaErrorInvalidValue;
}

// On a GPU the kernels that have been launched would be under way by now.
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t handle) {
    ENTER_DEVICE();
    if (!handle)
        return cudaSuccess;
    TextureObject *object;
    TRY(find_object(handle, &object));
    hurry();
    free(object);
    handle_drop(handle);
    return cudaSuccess;
}

cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaTextureObject_t handle) {
    ENTER_DEVICE();
    NEED(resource);
    TextureObject *object;
    TRY(find_object(handle, &object));
    *resource = object->resource;
    return cudaSuccess;
}

cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *sampling,
                                            cudaTextureObject_t handle) {
    ENTER_DEVICE();
    NEED(sampling);
    TextureObject *object;
    TRY(find_object(handle, &object));
    *sampling = object->sampling;
    return cudaSuccess;
}
