import numpy as np
from PIL import Image, ImageDraw

CLASSES = ["blue square", "grüne Linie", "red disc"]


def draw_shape(name, rng, size=(96, 72)):
    image = Image.fromarray(rng.integers(170, 256, (size[1], size[0], 3), dtype=np.uint8))
    corner, extent = rng.uniform(0.05, 0.3, 2) * size, rng.uniform(0.45, 0.65) * np.array(size)
    box = [*corner, *(corner + extent)]
    canvas = ImageDraw.Draw(image)
    if name == "red disc":
        canvas.ellipse(box, fill=(220, 20, 20))
    elif name == "blue square":
        canvas.rectangle(box, fill=(20, 20, 220))
    else:
        canvas.line(box, fill=(20, 160, 20), width=size[0] // 10)
    return image


def write_classes(directory, count, seed=0, classes=CLASSES):
    rng = np.random.default_rng(seed)
    for name in classes:
        (directory / name).mkdir(parents=True)
        for index in range(count):
            draw_shape(name, rng).save(directory / name / f"{index}.jpg")
    return directory
