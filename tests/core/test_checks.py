import numpy as np
import pytest

from facelib.core.checks import check_images


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("fault", [np.nan, np.inf, -np.inf])
def test_the_largest_number_passes_and_what_is_no_number_does_not(dtype, order, fault):
    images = np.full((3, 4, 5), np.finfo(dtype).max, dtype, order)
    assert check_images(images) is images
    images[:] = 1
    images[2, 3, 4] = fault
    with pytest.raises(ValueError, match="first in image 2"):
        check_images(images)
