#include "dlpack.h"

/* ---- DLPack's binary interface, of major version 1 ---- */

enum { MAJOR_VERSION = 1 };
enum { ON_CPU = 1, ON_CUDA = 2, ON_CUDA_HOST = 3, ON_CUDA_MANAGED = 13 };
enum { IS_READ_ONLY = 1, IS_COPIED = 2 };

struct tensor {
    void *data;
    int32_t device_type, device_id;
    int32_t ndim;
    uint8_t code, bits;
    uint16_t lanes;
    int64_t *shape, *strides; /* in items */
    uint64_t byte_offset;
};

struct legacy {
    struct tensor tensor;
    void *context;
    void (*deleter)(struct legacy *);
};

struct versioned {
    uint32_t major, minor;
    void *context;
    void (*deleter)(struct versioned *);
    uint64_t flags;
    struct tensor tensor;
};

/* ---- Owning a tensor ---- */

static const char legacy_keeper[] = "libpack.legacy", versioned_keeper[] = "libpack.versioned";

/* A deleter may run Python code, which must not find an exception set. */
static void delete_tensor(PyObject *keeper)
{
    PyObject *class, *exception, *traceback;
    PyErr_Fetch(&class, &exception, &traceback);
    const char *name = PyCapsule_GetName(keeper);
    struct legacy *legacy = PyCapsule_GetPointer(keeper, name);
    struct versioned *versioned = PyCapsule_GetPointer(keeper, name);
    if (name == legacy_keeper && legacy->deleter)
        legacy->deleter(legacy);
    if (name == versioned_keeper && versioned->deleter)
        versioned->deleter(versioned);
    PyErr_Restore(class, exception, traceback);
}

/* Takes the tensor out of the producer's capsule, into one that the view owns. */
static const struct tensor *consume(struct pkp_view *view, PyObject *capsule)
{
    const bool is_versioned = PyCapsule_IsValid(capsule, "dltensor_versioned");
    if (!is_versioned && !PyCapsule_IsValid(capsule, "dltensor")) {
        PyErr_Format(PyExc_BufferError, "%s.__dlpack__() gave %R, not an unused DLPack capsule",
                     view->name, capsule);
        return NULL;
    }
    void *managed = PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule));
    view->tensor =
        PyCapsule_New(managed, is_versioned ? versioned_keeper : legacy_keeper, delete_tensor);
    if (!view->tensor)
        return NULL;
    PyCapsule_SetName(capsule, is_versioned ? "used_dltensor_versioned" : "used_dltensor");
    view->is_read_only = false;
    if (!is_versioned)
        return &((struct legacy *)managed)->tensor;

    const struct versioned *versioned = managed;
    if (versioned->major != MAJOR_VERSION) {
        PyErr_Format(PyExc_BufferError, "%s has DLPack version %u, and only %d is supported",
                     view->name, versioned->major, MAJOR_VERSION);
        return NULL;
    }
    /* What is written to a copy would be lost. */
    view->is_read_only = versioned->flags & (IS_READ_ONLY | IS_COPIED);
    return &versioned->tensor;
}

/* ---- Reading it ---- */

static bool find_memory(struct pkp_view *view, const struct tensor *tensor)
{
    if (tensor->device_type == ON_CPU || tensor->device_type == ON_CUDA_HOST) {
        view->memory = (pk_memory){PK_MEMORY_HOST};
        return true;
    }
    if ((tensor->device_type != ON_CUDA && tensor->device_type != ON_CUDA_MANAGED) ||
        tensor->device_id < 0)
        return PKP_FAIL(PyExc_BufferError,
                        "%s is on DLPack device (%d, %d), which is neither the host nor CUDA's",
                        view->name, tensor->device_type, tensor->device_id);
    if (pk_gpu() == PK_GPU_NOT_BUILT)
        return PKP_FAIL(PyExc_NotImplementedError,
                        "%s is on a GPU, but nvcc was not found when libpack was built",
                        view->name);
    view->memory = (pk_memory){
        tensor->device_type == ON_CUDA ? PK_MEMORY_DEVICE : PK_MEMORY_MANAGED, tensor->device_id};
    return true;
}

int pkp_has_stream(PyObject *array)
{
    static PyObject *method;
    if (!method && !(method = PyUnicode_InternFromString("__dlpack_device__")))
        return -1;
    if (!PyObject_HasAttr(array, method))
        return 0;
    PyObject *answer = pkp_call("libpack._dlpack", "has_stream", "(O)", array);
    const int result = answer ? PyObject_IsTrue(answer) : -1;
    Py_XDECREF(answer);
    return result;
}

bool pkp_open_tensor(struct pkp_view *view, PyObject *array, uintptr_t stream)
{
    PyObject *capsule = pkp_call("libpack._dlpack", "export", "(sOK)", view->name, array,
                                 (unsigned long long)stream);
    const struct tensor *tensor = capsule ? consume(view, capsule) : NULL;
    Py_XDECREF(capsule);
    if (!tensor || !find_memory(view, tensor))
        return false;
    view->data = (uintptr_t)tensor->data + tensor->byte_offset;
    view->itemsize = (int64_t)tensor->bits / 8 * tensor->lanes;
    if (!pkp_view_set_axes(view, tensor->ndim, tensor->shape, tensor->strides, view->itemsize))
        return false;
    view->element = pkp_element_of_tensor(tensor->code, tensor->bits, tensor->lanes);
    return view->element;
}
